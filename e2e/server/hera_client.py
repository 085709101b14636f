"""Uses the API as a Hera user would, and prints what it saw as JSON. Arguments: URL, token, namespace."""

import json
import sys

from hera.exceptions import BadRequest, NotFound
from hera.shared import global_config
from hera.workflows import DAG, Parameter, Workflow, WorkflowsService, WorkflowTemplate, script
from hera.workflows.models import WorkflowRetryRequest

global_config.host, global_config.token, global_config.namespace = sys.argv[1:]
global_config.verify_ssl = False
global_config.image = "python:alpine3.23"
service = WorkflowsService()


@script()
def double(number: int):
    print(number * 2)


@script()
def check(number: int, wanted: int):
    assert number == wanted


def doubling(kind, name, entrypoint="main"):
    with kind(name=name, entrypoint=entrypoint, arguments=[Parameter(name="wanted", value=0)]) as workflow:
        with DAG(name="main"):
            doubled = double(arguments={"number": 21})
            doubled >> check(arguments={"number": doubled.result, "wanted": "{{workflow.parameters.wanted}}"})
    return workflow


def error_of(kind, call):
    try:
        call()
    except kind as error:
        return str(error)


def phases(workflow):
    return {node.display_name: node.phase for node in workflow.status.nodes.values()}


seen = {}
workflow = doubling(Workflow, "doubling")
seen["linted"] = workflow.lint().metadata.name
seen["lintError"] = error_of(BadRequest, doubling(Workflow, "broken", entrypoint="absent").lint)

workflow.create()
seen["firstRun"] = phases(workflow.wait(poll_interval=1))
service.retry_workflow("doubling", WorkflowRetryRequest(parameters=["wanted=42"]))
seen["secondRun"] = phases(workflow.wait(poll_interval=1))
seen["listed"] = [item.metadata.name for item in service.list_workflows().items]
service.delete_workflow("doubling")
seen["missing"] = error_of(NotFound, lambda: service.get_workflow("absent"))

template = doubling(WorkflowTemplate, "reusable")
template.lint()
template.create()
template.update()
seen["templates"] = [item.metadata.name for item in service.list_workflow_templates().items]
service.delete_workflow_template("reusable")
seen["version"] = service.get_version().version
seen["user"] = service.get_user_info().service_account_name

print(json.dumps(seen))
