import type { ReactNode } from 'react';
import { useTitle } from '../ui/page.tsx';
import logo from './logo.svg';

export function Brand(): ReactNode {
  return (
    <div className="brand">
      <img src={logo} alt="" width="24" height="24" />
      Karma RPA
    </div>
  );
}

/** The frame of the pages outside a workspace. */
export function StandalonePage({ title, children }: { title: string; children: ReactNode }): ReactNode {
  useTitle(title);
  return (
    <main className="standalone">
      <Brand />
      <div className="card stack">
        <h1>{title}</h1>
        {children}
      </div>
    </main>
  );
}
