"""The Pydantic models of the `extraction` config. Each is offered to a model as its only tool."""

import datetime
from typing import Literal

from pydantic import BaseModel, Field

from toolcall_metrics import Tool

__all__ = ["SCHEMAS", "schema_tool"]


class Contact(BaseModel):
    """A person's contact details."""

    name: str
    email: str | None = None
    phone: str | None = None
    company: str | None = None
    job_title: str | None = None


class Invoice(BaseModel):
    """An invoice that is to be paid."""

    invoice_number: str
    vendor: str | None = None
    total: float | None = None
    currency: Literal["USD", "EUR", "GBP"] | None = None
    due_date: datetime.date | None = None


class Meeting(BaseModel):
    """A planned meeting."""

    topic: str
    date: datetime.date | None = None
    start_time: str | None = Field(None, description="24-hour HH:MM", pattern="^([01][0-9]|2[0-3]):[0-5][0-9]$")
    location: str | None = None
    attendees: list[str] | None = None


class Flight(BaseModel):
    """The flight that a passenger is booked on."""

    flight_number: str
    origin: str | None = None
    destination: str | None = None
    date: datetime.date | None = None
    seat: str | None = None


class Prescription(BaseModel):
    """A medicine that a patient is to take."""

    medicine: str
    dose_mg: float | None = None
    times_per_day: int | None = None
    days: int | None = None
    with_food: bool | None = None


class Parcel(BaseModel):
    """A parcel and its current status."""

    tracking_number: str
    carrier: str | None = None
    recipient: str | None = None
    weight_kg: float | None = None
    status: Literal["in_transit", "delivered", "returned"] | None = None


# The last two require nothing, so a model is free to answer with an empty object.
class Rental(BaseModel):
    """A home that is offered for rent."""

    property_type: Literal["apartment", "house", "room"] | None = None
    town: str | None = None
    bedrooms: int | None = None
    monthly_rent: float | None = None
    furnished: bool | None = None


class Vacancy(BaseModel):
    """A job that is open to applicants."""

    job_title: str | None = None
    employer: str | None = None
    yearly_salary: int | None = None
    hours: Literal["full_time", "part_time"] | None = None
    remote: bool | None = None


SCHEMAS: dict[str, type[BaseModel]] = {
    model.__name__: model for model in (Contact, Invoice, Meeting, Flight, Prescription, Parcel, Rental, Vacancy)
}


def schema_tool(model: type[BaseModel]) -> Tool:
    """`model` as a tool, in the form that Needle's `extract()` gives it to the engine."""
    schema = model.model_json_schema()
    parameters = {"type": "object"} | {key: schema[key] for key in ("properties", "required", "$defs") if key in schema}
    return Tool(model.__name__, (model.__doc__ or "").strip(), parameters, "low")
