// The server sends the bundle that `make activity` makes as sdk.js.
export * from "@discord/embedded-app-sdk";
