// The site's compressed files, fetched in the worker. ui/hosts/site/files.py watches these.
export class Download {
  fraction = 0;
  ended = false;
  failure = "";
  #content;

  /** `size` is in bytes, and `failure` the sentence for when it does not arrive whole. */
  constructor(address, size, failure, onProgress = () => {}) {
    const counter = new TransformStream({
      transform: (chunk, next) => {
        this.fraction += chunk.length / size;
        onProgress();
        next.enqueue(chunk);
      },
    });
    this.end = fetch(address)
      .then(({ body }) => new Response(body.pipeThrough(counter).pipeThrough(new DecompressionStream("gzip"))).arrayBuffer())
      .then((content) => (this.#content = content), () => (this.failure = failure)) // an error page is no gzip
      .then(() => (this.ended = true));
  }

  /** Once, so that the memory is let go. */
  take() {
    const content = this.#content;
    this.#content = undefined;
    return content;
  }
}
