// Reloads this page, at the same step, when its file is saved. A mistake is shown over it instead.
{
  const { nearest, socket: path, version } = document.currentScript.dataset;
  const box = document.createElement("div");
  box.role = "alert";
  const query = performance.getEntriesByType("navigation")[0]?.type === "reload" ? "?validate" : "";

  async function hear({ data }) {
    const news = JSON.parse(data);
    if (news.remarks && news.version === version) {
      document.body.append(box);
      box.innerHTML = news.remarks;
      return;
    }
    // Remembering the version ends a loop, should a cache go on serving the old page.
    if (news.version === version || news.version === history.state?.reloadedFor) return box.remove();
    if (news.html) {
      if (!document.querySelector(".player")) return location.reload();
      document.body.append(box);
      box.innerHTML = news.html;
      return;
    }
    let to = location.pathname + location.search;
    if (nearest) {
      const response = await fetch(`${nearest}?${new URLSearchParams({ to })}`);
      if (response.ok) to = await response.text();
    }
    history.replaceState({ reloadedFor: news.version }, "", to + location.hash);
    location.reload();
  }

  function listen(pause) {
    const socket = new WebSocket(`${location.origin.replace("http", "ws")}${path}${query}`);
    socket.onmessage = hear;
    socket.onopen = () => (pause = 500);
    socket.onclose = () => setTimeout(listen, pause, Math.min(2 * pause, 30000));
  }

  listen(500);
}
