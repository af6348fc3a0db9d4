import './styles/index.css';
import { Theme } from '@radix-ui/themes';
import { setNonce } from 'get-nonce';
import { StrictMode } from 'react';
import { createRoot } from 'react-dom/client';
import { App } from './app.tsx';
import { followAppearance } from './session/appearance.ts';
import { ErrorBoundary } from './ui/error-boundary.tsx';

// An open dialog locks scrolling with a <style> element, which the content security policy admits by its nonce.
setNonce(document.querySelector<HTMLElement>('meta[property=csp-nonce]')!.nonce);
followAppearance();

createRoot(document.getElementById('root')!).render(
  <StrictMode>
    <Theme accentColor="indigo" grayColor="slate" panelBackground="solid">
      <ErrorBoundary>
        <App />
      </ErrorBoundary>
    </Theme>
  </StrictMode>,
);
