/** The awaited result of each case, or how it failed. */
export async function table(cases) {
  const results = {};
  for (const [name, run] of Object.entries(cases)) results[name] = await attempt(run);
  return results;
}

async function attempt(run) {
  try {
    return (await run()) ?? null;
  } catch (error) {
    return describe(error);
  }
}

export function describe(error) {
  return `throws ${error.name} ${error.code ?? ""}`.trim();
}

/** The result of `run` for each input, or how it failed. */
export function each(inputs, run) {
  return inputs.map((input) => {
    try {
      return run(input) ?? null;
    } catch (error) {
      return describe(error);
    }
  });
}

export function all(...runs) {
  return each(runs, (run) => run());
}
