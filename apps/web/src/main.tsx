import { createRoot } from 'react-dom/client';
import { App } from './app.tsx';
import { applyTheme } from './shell/theme.tsx';
import { guardUnsaved } from './ui/unsaved.ts';
import './styles/index.css';

applyTheme();
guardUnsaved();
createRoot(document.getElementById('app') ?? document.body).render(<App />);
