export const scriptRules = {}
