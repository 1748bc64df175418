// When the game is opened with no connection, this says so in place of the browser's error page.
// It keeps no copy of the game: the server decides every play, and a copy could go out of date.

const OFFLINE_PAGE = `<!doctype html>
<html lang="es-EC">
  <meta charset="utf-8">
  <meta name="viewport" content="width=device-width, initial-scale=1">
  <title>Sin conexión · Cuarenta</title>
  <style>
    body { max-width: 26rem; margin: 25vh auto 0; padding: 0 1.5rem; text-align: center;
      color: #fff6e2; background: #141a42; font: 1.1rem / 1.4 system-ui, sans-serif; }
    h1 { color: #f4b73a; font-family: Georgia, serif; }
  </style>
  <main>
    <h1>Sin conexión</h1>
    <p>No podemos llegar al servidor de Cuarenta. El juego se abrirá solo apenas responda.</p>
    <p lang="en">Cuarenta's server can't be reached. The game will open as soon as it answers.</p>
  </main>
  <script>
    const ask = () => fetch(location.href, { method: "HEAD", cache: "no-store" });
    const reloadIfBack = ({ status }) => status < 500 && location.reload();
    setInterval(() => ask().then(reloadIfBack, () => {}), 2000);
  </script>
</html>`;

addEventListener("install", () => skipWaiting());

addEventListener("fetch", (event) => {
  if (event.request.mode !== "navigate") return;
  const offline = () => new Response(OFFLINE_PAGE, { headers: { "Content-Type": "text/html" } });
  event.respondWith(fetch(event.request).catch(offline));
});
