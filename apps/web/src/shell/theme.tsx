import { Moon, Sun } from 'lucide-react';
import { useState, useSyncExternalStore, type ReactNode } from 'react';
import { IconButton } from '../ui/controls.tsx';

const key = 'tiphys.theme';

/** Without a stored choice the styles follow the system. */
export function applyTheme(): void {
  document.documentElement.style.colorScheme = localStorage.getItem(key) ?? '';
}

const prefersDark = matchMedia('(prefers-color-scheme: dark)');

function followSystem(changed: () => void): () => void {
  prefersDark.addEventListener('change', changed);
  return () => prefersDark.removeEventListener('change', changed);
}

export function ThemeSwitch(): ReactNode {
  const system = useSyncExternalStore(followSystem, () => (prefersDark.matches ? 'dark' : 'light'));
  const [chosen, setChosen] = useState(localStorage.getItem(key));
  const other = (chosen ?? system) === 'dark' ? 'light' : 'dark';
  function change(): void {
    if (other === system) localStorage.removeItem(key);
    else localStorage.setItem(key, other);
    applyTheme();
    setChosen(localStorage.getItem(key));
  }
  return <IconButton icon={other === 'dark' ? Moon : Sun} label={`Switch to the ${other} theme`} onClick={change} />;
}
