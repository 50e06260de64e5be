// Undo and redo over whole snapshots of the board.

const HISTORY_DEPTH = 200;

export class UndoHistory {
  past = [];
  future = [];

  record(snapshot) {
    this.past = [...this.past.slice(1 - HISTORY_DEPTH), snapshot];
    this.future = [];
  }

  undo(current) {
    this.future.push(current);
    return this.past.pop();
  }

  redo(current) {
    this.past.push(current);
    return this.future.pop();
  }
}
