import 'core-js/stable/index.js';
