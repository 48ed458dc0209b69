/** Posts mostly wait on the network, so many run at once on each platform. */
export const POSTS_AT_ONCE = 200;

/**
 * Shares one platform's posts under way among its servers or workspaces. Each may start another
 * only while it holds fewer slots than are free, so those whose posts hang leave room for the rest.
 */
export class PostSlots {
  private readonly held = new Map<string, number>();
  private free = POSTS_AT_ONCE;

  take(tenant: string): boolean {
    const held = this.held.get(tenant) ?? 0;
    if (held >= this.free) return false;
    this.held.set(tenant, held + 1);
    this.free--;
    return true;
  }

  giveBack(tenant: string): void {
    const held = (this.held.get(tenant) ?? 0) - 1;
    if (held > 0) this.held.set(tenant, held);
    else this.held.delete(tenant);
    this.free++;
  }
}
