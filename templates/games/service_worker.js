{% load static %}// Shows pushed notices, and opens their table.

self.addEventListener("install", () => self.skipWaiting());

self.addEventListener("push", (event) => {
  const { title, body, url, waiting } = event.data.json();
  navigator.setAppBadge?.(waiting).catch(() => {});
  // The tag makes newer news of a table replace the old, and a repeat after a crash replace the first.
  const icon = "{% static 'games/art/logo.svg' %}";
  event.waitUntil(self.registration.showNotification(title, { body, icon, tag: url, renotify: true, data: url }));
});

self.addEventListener("notificationclick", (event) => {
  event.notification.close();
  event.waitUntil(show(new URL(event.notification.data, location.origin).href));
});

async function show(url) {
  const windows = await clients.matchAll({ type: "window", includeUncontrolled: true });
  return windows.find((window) => window.url === url)?.focus() ?? clients.openWindow(url);
}
