import { Component, type ReactNode } from 'react';
import { Notice } from './states.tsx';

/** Without it, a fault in rendering leaves a blank page. */
export class ErrorBoundary extends Component<{ children: ReactNode }, { error?: Error }> {
  override state: { error?: Error } = {};

  static getDerivedStateFromError(error: Error): { error: Error } {
    return { error };
  }

  override render(): ReactNode {
    if (!this.state.error) return this.props.children;
    return (
      <main className="standalone">
        <Notice tone="bad" title="The console could not show this page">
          Jobs and clients are not affected. Reload the page, or <a href="/">start again</a>. (
          {this.state.error.message})
        </Notice>
      </main>
    );
  }
}
