// Shows a notice in a browser that is too old for the pages. It is written in ES5 and loads first.

(function () {
  // Between them, the newest things that the pages use: Chromium 105, Safari 16 and Firefox 121.
  var NEEDS = ["selector(:has(a))", "(width: 1cqmin)"];

  function supported(condition) {
    return window.CSS && CSS.supports && CSS.supports(condition);
  }

  function line(tag, text) {
    var element = document.createElement(tag);
    element.textContent = text;
    return element;
  }

  function show(words) {
    var body = document.createElement("body");
    body.style.cssText =
      "display: block; margin: 0; padding: 8%; background: #07130f; color: #fbf5e4;" +
      "font: 20px/1.4 sans-serif";
    body.appendChild(line("h1", words.title));
    body.appendChild(line("p", words.detail));
    document.body = body;
  }

  if (NEEDS.every(supported)) return;
  // Half a page must not take a seat, so the rest of it is read as text and never runs.
  document.write("<plaintext hidden>");
  var request = new XMLHttpRequest();
  request.onload = function () {
    show(JSON.parse(request.responseText).page["too-old"]);
  };
  request.open("GET", "/words?lang=" + encodeURIComponent(navigator.language));
  request.send();
})();
