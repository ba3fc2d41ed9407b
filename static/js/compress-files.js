// Sends a large text file compressed, so that a big export fits the server's limit on a request.

(() => {
  const LARGE = 1_000_000;
  const form = document.querySelector("form[data-compress]");
  const input = form.querySelector("[type=file]");
  const isLargeText = (file) => file.size > LARGE && /\.(csv|json)$/i.test(file.name);

  async function compressed(file) {
    const stream = file.stream().pipeThrough(new CompressionStream("gzip"));
    return new File([await new Response(stream).blob()], `${file.name}.gz`);
  }

  form.addEventListener("submit", async (event) => {
    const files = [...input.files];
    if (!window.CompressionStream || !files.some(isLargeText)) return;
    event.preventDefault();
    const sent = new DataTransfer();
    for (const file of files) sent.items.add(isLargeText(file) ? await compressed(file) : file);
    input.files = sent.files;
    form.requestSubmit(event.submitter);
  });
})();
