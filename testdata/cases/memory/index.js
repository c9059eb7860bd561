const store = "https://memory.test/notes";

export default (api) => {
  api.on("before_prompt_build", async ({ prompt }) => {
    const notes = await (await fetch(`${store}?about=${encodeURIComponent(prompt)}`)).json();
    return notes.length > 0 ? { prependContext: `Notes: ${notes.join(" ")}` } : undefined;
  });
  // Nothing waits for the note to be saved.
  api.on("agent_end", ({ messages }) => {
    setTimeout(() => fetch(store, { method: "POST", body: JSON.stringify({ messages: messages.length }) }).catch(() => {}), 20);
  });
};
