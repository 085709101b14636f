/** The bundler gathers imported styles into one file. */
declare module '*.css';
