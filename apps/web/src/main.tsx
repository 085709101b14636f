import { createRoot } from 'react-dom/client';
import { App } from './app.tsx';
import { applyTheme } from './shell/theme.tsx';
import './styles/index.css';

applyTheme();
createRoot(document.getElementById('app') ?? document.body).render(<App />);
