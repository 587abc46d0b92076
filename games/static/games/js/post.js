/** Tell the server something that needs no answer. If it is lost, so is only a convenience. */
export function post(url, fields) {
  const body = new URLSearchParams(fields);
  body.set("csrfmiddlewaretoken", document.querySelector("[name=csrfmiddlewaretoken]").value);
  return fetch(url, { method: "POST", body, keepalive: true }).catch(() => {});
}
