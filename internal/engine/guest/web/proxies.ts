/** Nothing in the language tells a proxy from its target, so each is noted as it is made. */
export const proxies = new WeakSet<object>();

export function noteProxies(): void {
  const { revocable } = Proxy;
  Proxy.revocable = (target, handler) => {
    const made = revocable(target, handler);
    proxies.add(made.proxy);
    return made;
  };
  globalThis.Proxy = new Proxy(Proxy, {
    construct(native, [target, handler]: [object, object]): object {
      const proxy = new native(target, handler);
      proxies.add(proxy);
      return proxy;
    },
  });
}
