"""A conditional branch, a step that repeats itself, and a hook at the end."""

from metaflow import FlowSpec, exit_hook, step


def tell():
    print("ended")


@exit_hook(on_success=[tell], on_error=[tell])
class Switches(FlowSpec):
    @step
    def start(self):
        self.way = "long"
        self.next({"short": self.short, "long": self.again}, condition="way")

    @step
    def short(self):
        self.next(self.end)

    @step
    def again(self):
        self.state = "done"
        self.next({"more": self.again, "done": self.end}, condition="state")

    @step
    def end(self):
        pass


if __name__ == "__main__":
    Switches()
