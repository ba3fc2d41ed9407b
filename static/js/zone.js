// Until she names her town, "today" is on this browser's clock. The login page runs this too, so
// the first page after it, and the socket, already carry the cookie.
{
  const cookie = `zone=${Intl.DateTimeFormat().resolvedOptions().timeZone}`;
  const isSet = () => document.cookie.split("; ").includes(cookie);
  if (!isSet()) {
    const secure = location.protocol === "https:" ? "; Secure" : "";
    document.cookie = `${cookie}; Path=/; Max-Age=31536000; SameSite=Lax${secure}`;
    // She has travelled, or stayed logged in: this page was drawn for another clock.
    if (isSet() && document.querySelector("[data-browser-clock]")) location.reload();
  }
}
