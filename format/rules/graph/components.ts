/** Disjoint sets over the vertices 0..n. */
export class Components {
  private readonly parent: Int32Array;

  constructor(vertices: number) {
    this.parent = new Int32Array(vertices + 1).map((_, vertex) => vertex);
  }

  find(start: number): number {
    const { parent } = this;
    let vertex = start;
    while (parent[vertex] !== vertex) {
      parent[vertex] = parent[parent[vertex]];
      vertex = parent[vertex];
    }
    return vertex;
  }

  /** Merges one set into another, and says whether they were apart. */
  merge(from: number, into: number): boolean {
    const [a, b] = [this.find(from), this.find(into)];
    this.parent[a] = b;
    return a !== b;
  }
}
