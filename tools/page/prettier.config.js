export default { printWidth: 100, useTabs: true };
