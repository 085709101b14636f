"""Parameters, a split with a join, retries, a caught failure and a schedule."""

from metaflow import FlowSpec, JSONType, Parameter, catch, environment, resources, retry, schedule, step, timeout


@schedule(daily=True)
class Branches(FlowSpec):
    rate = Parameter("rate", default=0.5)
    label = Parameter("label", default='say "hi"', help="What to call the run")
    sizes = Parameter("sizes", type=JSONType, default='{"a": [1, 2]}')

    @step
    def start(self):
        self.next(self.left, self.right)

    @retry(times=2, minutes_between_retries=0)
    @resources(cpu=1, memory=512)
    @step
    def left(self):
        self.next(self.join)

    @catch(var="failure")
    @timeout(minutes=1)
    @environment(vars={"MODE": "right"})
    @step
    def right(self):
        self.next(self.join)

    @step
    def join(self, inputs):
        self.next(self.end)

    @step
    def end(self):
        pass


if __name__ == "__main__":
    Branches()
