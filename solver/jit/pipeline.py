"""A numba pipeline with link-time optimisation.

numba's own optimises every function, and turns it into machine code, together with all that it
calls. So a leaf is optimised again at each level of calls. Here a kernel's parts stay as plain
LLVM IR, and are optimised once, in the kernel. This extends classes that numba keeps private, so
`decorators` takes it only on the versions that it is tested on.
"""

import gc
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from graphlib import TopologicalSorter
from types import SimpleNamespace
from typing import Any

from llvmlite import binding as llvm
from numba.core import typed_passes, types, untyped_passes
from numba.core.codegen import JITCodeLibrary
from numba.core.compiler import CompilerBase, DefaultPassBuilder
from numba.core.registry import CPUDispatcher
from numba.core.typing.templates import infer_global, make_concrete_template

# No kernel has closures, `with`, array expressions or reference counts to release.
_UNUSED_PASSES = (
    untyped_passes.WithLifting,
    untyped_passes.InlineClosureLikes,
    untyped_passes.MakeFunctionToJitFunction,
    untyped_passes.RewriteDynamicRaises,
    untyped_passes.RewriteSemanticConstants,
    untyped_passes.DeadBranchPrune,
    untyped_passes.FindLiterallyCalls,
    untyped_passes.LiteralUnroll,
    untyped_passes.LiteralPropagationSubPipelinePass,
    typed_passes.NopythonRewrites,
    typed_passes.NoPythonSupportedFeatureValidation,
    typed_passes.IRLegalization,
)


class _Unoptimised(JITCodeLibrary):  # type: ignore[misc]
    def _optimize_functions(self, module: Any) -> None:
        module.data_layout = self._codegen._data_layout


class _Part(_Unoptimised):
    # It gets no machine code, so there is no place to store its environment.
    codegen = SimpleNamespace(set_env=lambda *_: None)

    def finalize(self) -> None:
        self._finalized = True


class _Whole(_Unoptimised):
    _linking_libraries: list[Any]

    def finalize(self) -> None:
        calls, waiting = {}, [self]
        for library in waiting:
            if library not in calls:
                is_ours = isinstance(library, _Unoptimised)
                calls[library] = library._linking_libraries if is_ours else []
                waiting += calls[library]
        # Callers come first, since the linker leaves out what nothing has called so far.
        self._linking_libraries = [*TopologicalSorter(calls).static_order()][-2::-1]
        super().finalize()

    def _optimize_final_module(self) -> None:
        for function in self._final_module.functions:
            if function.linkage == llvm.Linkage.linkonce_odr:
                function.linkage = "internal"
        passes, builder = self._codegen._module_pass_manager()
        passes.run(self._final_module, builder)


_FUNCTION: Any = types.Function
_get_call_type = _FUNCTION.get_call_type
_call_types: dict[tuple[object, ...], object] = {}


def _remembered_call_type(function: Any, context: Any, args: Any, kws: Any) -> Any:
    """Memoisation: numba tries every overload of an operator anew, wherever it is used."""
    key = function, tuple(args), tuple(dict(kws).items())
    if key not in _call_types:
        _call_types[key] = _get_call_type(function, context, args, kws)
    return _call_types[key]


@contextmanager
def _hurried() -> Iterator[None]:
    """The caller holds numba's lock, so no other code is compiled meanwhile."""
    usual, collecting = _FUNCTION.get_call_type, gc.isenabled()
    _FUNCTION.get_call_type = _remembered_call_type
    gc.disable()  # it would keep visiting millions of objects that are still in use
    try:
        yield
    finally:
        _FUNCTION.get_call_type = usual
        if collecting:
            gc.enable()


class KernelCompiler(CompilerBase):  # type: ignore[misc]
    library: type[_Unoptimised] = _Whole

    def define_pipelines(self) -> list[Any]:
        state = self.state
        state.library = self.library(state.targetctx.codegen(), state.func_id.func_qualname)
        state.library.enable_object_caching()
        pipeline = DefaultPassBuilder.define_nopython_pipeline(state)
        pipeline.passes = [step for step in pipeline.passes if step[0] not in _UNUSED_PASSES]
        pipeline.finalize()
        return [pipeline]

    def compile_extra(self, function: Any) -> Any:
        with _hurried():
            return super().compile_extra(function)


class _PartCompiler(KernelCompiler):
    library = _Part


class _Jitable(CPUDispatcher):  # type: ignore[misc]
    passed_as: Callable[[Any], tuple[Any, ...]]

    def get_call_template(self, args: Any, kws: Any) -> Any:
        python_signature, args = self._compiler.fold_argument_types(args, kws)
        self.compile(args := self.passed_as(args))
        template = make_concrete_template(self.__name__, self, [self.overloads[args].signature])
        return template, python_signature, args, {}


_JITABLES: list[_Jitable] = []  # numba holds only weak references to these


def register(function: Any, passed_as: Any, options: dict[str, object]) -> None:
    """Let kernels call a function. `passed_as` maps the types of its arguments."""
    no_wrappers = {"nopython": True, "no_cpython_wrapper": True, "no_cfunc_wrapper": True}
    _JITABLES.append(part := _Jitable(function, {}, options | no_wrappers, _PartCompiler))
    part.passed_as = passed_as
    infer_global(function, types.Dispatcher(part))
