// A bundle that runs from saved bytecode has no `import()` of its own.
export = (url: string): Promise<unknown> => import(url);
