/** The processor time that the sandbox has used, which a busy machine does not stretch. */
export function processorMs(): number {
  const { user, system } = process.cpuUsage();
  return (user + system) / 1000;
}
