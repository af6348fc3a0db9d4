// Lets tests import a Lua script as text, as the bundler does.
export default { process: (text) => ({ code: `module.exports = ${JSON.stringify(text)};` }) };
