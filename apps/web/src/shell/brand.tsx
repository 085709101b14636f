import { Compass } from 'lucide-react';
import type { ReactNode } from 'react';

export function Brand(): ReactNode {
  return (
    <span className="brand">
      <Compass /> Tiphys
    </span>
  );
}
