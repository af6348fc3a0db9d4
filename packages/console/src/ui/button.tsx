import { Button } from '@radix-ui/themes';
import type { ComponentProps, ReactNode } from 'react';

/** A button for anything but a page's main action. */
export function QuietButton(props: ComponentProps<typeof Button>): ReactNode {
  return <Button type="button" variant="surface" color="gray" highContrast {...props} />;
}
