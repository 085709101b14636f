"""A foreach inside a foreach."""

from metaflow import FlowSpec, retry, step


class Loops(FlowSpec):
    @step
    def start(self):
        self.rows = [1, 2]
        self.next(self.row, foreach="rows")

    @step
    def row(self):
        self.cells = [1, 2]
        self.next(self.cell, foreach="cells")

    @retry
    @step
    def cell(self):
        self.next(self.join_cells)

    @step
    def join_cells(self, inputs):
        self.next(self.join_rows)

    @step
    def join_rows(self, inputs):
        self.next(self.end)

    @step
    def end(self):
        pass


if __name__ == "__main__":
    Loops()
