"""Issue a parking permit from a web form."""

from dataclasses import dataclass

from langgraph.graph import START, StateGraph
from langgraph.runtime import Runtime
from pydantic import BaseModel, Field


class Permit(BaseModel):
    plate: str
    extras: dict = {}
    fee: int = 0


class Form(BaseModel):
    plate: str = Field(alias="numberPlate")


@dataclass
class Council:
    base_fee: int


def charge(state: Permit, runtime: Runtime[Council]):
    return {"fee": runtime.context.base_fee + state.extras["visitorPasses"]}


builder = StateGraph(Permit, context_schema=Council).add_node(charge).add_edge(START, "charge")
form = Form.model_validate({"numberPlate": "AB12 CDE"})
request = {**form.model_dump(), "extras": {"visitorPasses": 5}}
print(builder.compile().invoke(request, context=Council(base_fee=40)))
