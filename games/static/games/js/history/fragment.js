/** The text of a replay's address as a fragment, or nothing if it could not be had. */
export async function fragment(url) {
  const response = await fetch(url, { headers: { "HX-Request": "true" } }).catch(() => null);
  if (response?.headers.has("HX-Refresh")) location.reload();
  return response?.ok && response.text().catch(() => null);
}
