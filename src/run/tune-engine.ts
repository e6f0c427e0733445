// Sets up V8 for a short run. Only a process of bugbook's own imports this.
import module from 'node:module';
import v8 from 'node:v8';

// V8 has a quick optimising compiler and a thorough one. In a run this short, the thorough one pays
// off only for the hottest code, so start it later.
v8.setFlagsFromString('--invocation-count-for-turbofan=150000');
// By default V8 saves a little memory here, at the price of doing work twice.
v8.setFlagsFromString('--no-flush-bytecode --no-lazy-feedback-allocation');

// The compile cache saves a second of loading. It covers only later imports, and other threads and
// processes find it through the environment variable.
const { directory } = module.enableCompileCache();
if (directory) process.env.NODE_COMPILE_CACHE ??= directory;
