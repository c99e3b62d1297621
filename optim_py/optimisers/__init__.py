"""The update rules. To add one, define it in this folder and list it here."""

from optim_py.optimisers.adaptive import Adagrad, Adam, RMSprop
from optim_py.optimisers.base import Optimiser
from optim_py.optimisers.descent import GradientDescent, Momentum, Nesterov
from optim_py.optimisers.quickprop import QuickProp
from optim_py.optimisers.rprop import IRpropMinus, IRpropPlus, RpropMinus, RpropPlus

_RULES: tuple[type[Optimiser], ...] = (
    GradientDescent,
    Momentum,
    Nesterov,
    Adagrad,
    RMSprop,
    Adam,
    QuickProp,
    RpropMinus,
    RpropPlus,
    IRpropMinus,
    IRpropPlus,
)
OPTIMISERS = {rule.id: rule for rule in _RULES}

PRESETS = {
    "RPROP family": "rprop- rprop+ irprop- irprop+ gd",
    "Three bets": "gd momentum adagrad quickprop",
}
