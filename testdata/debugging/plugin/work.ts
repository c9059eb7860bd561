// Types and comments move every line away from its place in the code that runs.
interface Exam {
  score: number;
}

export async function grade({ score }: Exam): Promise<string> {
  const doubled: number = score * 2;
  if (doubled === -2)
    return (await import("./rare.ts")).rare();
  if (doubled > 100) {
    return "high";
  }
  return "low";
}

async function request(url: string): Promise<void> {
  const response = await fetch(url, { headers: { authorization: "Bearer fetched-9f8e7d6c" } });
  throw new Error(`status ${response.status}`);
}

export async function ask(url: string): Promise<void> {
  await request(url);
}
