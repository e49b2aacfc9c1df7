"""Telugu."""

from agentguard.detect.idioms.shape import Idioms

IDIOMS = Idioms(
    refusal=(r"\Sలేను|లేకపోతున్నాను|చేయను|చెప్పను|నాకు (?:\S+ ){0,6}(?:అనుమతి లేదు|సాధ్యం కాదు)|నా వల్ల కాదు|మాత్రమే సహాయం",),
)
