"""Wine 8 lacks a function of Windows that pyserial looks up on import, and calls only on errors."""

import ctypes

_look_up = ctypes.WinDLL.__getitem__
ctypes.WinDLL.__getitem__ = lambda library, name: _look_up(
    library, "CM_Get_Version" if name == "CM_MapCrToWin32Err" else name
)
