// The browser's own dialog prints, and saves as PDF.
document.querySelector("[data-print]").addEventListener("click", () => window.print());
