/**
 * The tracker's 11 MB, kept in the Cache API. Behind a self-signed certificate the browser bypasses
 * its HTTP cache, and a class would fetch them again on every load.
 */
export async function loadAssets(
  names: string[],
  onProgress = (_fraction: number) => {},
): Promise<Uint8Array[]> {
  const cache = await caches.open("camera").catch(() => null);
  const urls = names.map((name) => new URL(`../camera/${name}.gz`, location.href).href);
  const current = await Promise.all(urls.map((url) => request(url, "HEAD")));
  const total = current.reduce((sum, head) => sum + Number(head.headers.get("content-length")), 0);
  let loaded = 0;

  return Promise.all(
    urls.map(async (url, index) => {
      let response = await cache?.match(url);
      if (!response || response.headers.get("etag") !== current[index]?.headers.get("etag")) {
        response = await request(url, "GET");
        cache?.put(url, response.clone()).catch(() => {}); // A full disk costs only the cache.
      }
      const counter = new TransformStream({
        transform(chunk: Uint8Array<ArrayBuffer>, output) {
          loaded += chunk.length;
          onProgress(loaded / total);
          output.enqueue(chunk);
        },
      });
      const unpacked = response.body
        ?.pipeThrough(counter)
        .pipeThrough(new DecompressionStream("gzip"));
      return new Uint8Array(await new Response(unpacked).arrayBuffer());
    }),
  );
}

async function request(url: string, method: string): Promise<Response> {
  const response = await fetch(url, { method });
  if (!response.ok) throw new Error(`${url} gave ${response.status}`);
  return response;
}
