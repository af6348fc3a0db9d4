import { ChevronLeftIcon } from '@radix-ui/react-icons';
import { useEffect, type ReactNode } from 'react';
import { Link } from 'wouter';

export function useTitle(title: string): void {
  useEffect(() => {
    document.title = `${title} · Karma RPA`;
  }, [title]);
}

interface Heading {
  title: string;
  hint?: ReactNode;
  actions?: ReactNode;
  children?: ReactNode;
}

interface PageProps extends Heading {
  back?: { to: string; label: string; state?: unknown };
  status?: ReactNode;
}

export function Page({ title, hint, back, status, actions, children }: PageProps): ReactNode {
  useTitle(title);
  return (
    <div className="page stack">
      <div className="heading">
        <div>
          {back && (
            <Link to={back.to} state={back.state} className="back">
              <ChevronLeftIcon aria-hidden />
              <span className="clip">{back.label}</span>
            </Link>
          )}
          <div className="row">
            <h1>{title}</h1>
            {status}
          </div>
          {hint && <p className="hint">{hint}</p>}
        </div>
        {actions && <div className="row">{actions}</div>}
      </div>
      {children}
    </div>
  );
}

export function Section({ title, hint, actions, children }: Heading): ReactNode {
  return (
    <section className="card stack">
      <div className="heading">
        <div>
          <h2>{title}</h2>
          {hint && <p className="hint">{hint}</p>}
        </div>
        {actions && <div className="row">{actions}</div>}
      </div>
      {children}
    </section>
  );
}
