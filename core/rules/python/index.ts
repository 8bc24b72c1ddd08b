export const pythonRules = {}
