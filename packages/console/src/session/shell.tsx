import {
  ActivityLogIcon,
  ClockIcon,
  DesktopIcon,
  EyeOpenIcon,
  GearIcon,
  LayersIcon,
  PersonIcon,
} from '@radix-ui/react-icons';
import { useEffect, useRef, type ReactNode } from 'react';
import { Link, useLocation } from 'wouter';
import { SLOW_POLL_MS, useLive } from '../api/hooks.ts';
import { LateFailures } from '../ui/change-state.tsx';
import { SelectInput } from '../ui/fields.tsx';
import { formatCount } from '../ui/format.ts';
import { hasFailed } from '../ui/states.tsx';
import { useWorkspace } from '../workspace.ts';
import { Brand } from './standalone-page.tsx';

function NavLink({ to, children }: { to: string; children: ReactNode }): ReactNode {
  const [location] = useLocation();
  return (
    <Link to={to} aria-current={location.startsWith(to) ? 'page' : undefined}>
      {children}
    </Link>
  );
}

function NeedsLookCount(): ReactNode {
  const query = useLive('GET /job-counts', { everyMs: SLOW_POLL_MS });
  const { data } = query;
  if (hasFailed(query))
    return (
      <span className="count" title="They could not be counted">
        ?
      </span>
    );
  if (!data?.needsLook) return null;
  return <span className="count">{formatCount(data.needsLook) + (data.capped ? '+' : '')}</span>;
}

export function Shell({ children }: { children: ReactNode }): ReactNode {
  const { id, session } = useWorkspace();
  const [location, navigate] = useLocation();
  const main = useRef<HTMLElement>(null);
  const shown = useRef(location);

  // A new page takes the focus, as it would after a full load.
  useEffect(() => {
    if (shown.current === location) return;
    shown.current = location;
    main.current!.focus({ preventScroll: true });
    scrollTo(0, 0);
  }, [location]);

  return (
    <div className="shell">
      <header className="sidebar">
        <button className="skip" onClick={() => main.current!.focus()}>
          Skip to content
        </button>
        <Brand />
        <SelectInput
          label="Workspace"
          hideLabel
          value={id}
          options={Object.fromEntries(session.workspaces.map((each) => [each.id, each.name]))}
          onChange={(event) => navigate(`~/w/${event.target.value}/clients`)}
        />
        <nav aria-label="Main">
          <NavLink to="/clients">
            <DesktopIcon aria-hidden /> Clients
          </NavLink>
          <NavLink to="/pools">
            <LayersIcon aria-hidden /> Pools
          </NavLink>
          <NavLink to="/jobs">
            <ActivityLogIcon aria-hidden /> Jobs
          </NavLink>
          <NavLink to="/queue">
            <ClockIcon aria-hidden /> Queue
          </NavLink>
          <NavLink to="/needs-a-look">
            <EyeOpenIcon aria-hidden /> Needs a look <NeedsLookCount />
          </NavLink>
          <NavLink to="/settings">
            <GearIcon aria-hidden /> Settings
          </NavLink>
          <NavLink to="/account">
            <PersonIcon aria-hidden /> Account
          </NavLink>
        </nav>
        <div className="hint clip wide">{session.user.email}</div>
      </header>
      <main ref={main} tabIndex={-1}>
        <LateFailures />
        {children}
      </main>
    </div>
  );
}
