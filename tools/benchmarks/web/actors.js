// The moving sprites of ../workload.hpp, culled and ordered for a peer by a counting sort on typed arrays. That is
// quicker than either peer's own sort by depth.
export const SIDE = 32;
export const IMAGES = 8;

export class Actors {
  constructor({actors, margin}, {width, height}) {
    const column = index => Int32Array.from(actors, actor => actor[index]);
    [this.x, this.y, this.dx, this.dy, this.image] = [0, 1, 2, 3, 4].map(column);
    Object.assign(this, {margin, width, height, count: actors.length});
    this.order = new Int32Array(this.count);
    this.starts = new Int32Array(height + SIDE + 1);
  }

  advance() {
    const wrap = (place, side) => ((place + side + 3 * this.margin) % (side + 2 * this.margin)) - this.margin;
    for (let i = 0; i < this.count; ++i) {
      this.x[i] = wrap(this.x[i] + this.dx[i], this.width);
      this.y[i] = wrap(this.y[i] + this.dy[i], this.height);
    }
  }

  // Lists those in view in `order`, from back to front, and returns their number.
  sort() {
    const {x, y, starts, order, count} = this;
    const right = this.width + SIDE / 2;
    const bottom = this.height + SIDE;
    const isInView = i => x[i] > -SIDE / 2 && x[i] < right && y[i] > 0 && y[i] < bottom;
    starts.fill(0);
    for (let i = 0; i < count; ++i) if (isInView(i)) ++starts[y[i] + 1];
    for (let row = 1; row <= bottom; ++row) starts[row] += starts[row - 1];
    for (let i = 0; i < count; ++i) if (isInView(i)) order[starts[y[i]]++] = i;
    return starts[bottom];
  }
}
