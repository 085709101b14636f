import { Moon, Sun } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { IconButton } from '../ui/controls.tsx';

const key = 'tiphys.theme';

/** Without a stored choice the styles follow the system. */
export function applyTheme(): void {
  document.documentElement.style.colorScheme = localStorage.getItem(key) ?? '';
}

export function ThemeSwitch(): ReactNode {
  const system = matchMedia('(prefers-color-scheme: dark)').matches ? 'dark' : 'light';
  const [theme, setTheme] = useState(localStorage.getItem(key) ?? system);
  const other = theme === 'dark' ? 'light' : 'dark';
  function change(): void {
    if (other === system) localStorage.removeItem(key);
    else localStorage.setItem(key, other);
    applyTheme();
    setTheme(other);
  }
  return <IconButton icon={other === 'dark' ? Moon : Sun} label={`Switch to the ${other} theme`} onClick={change} />;
}
