<?xml version="1.0" encoding="UTF-8"?>
<openbox_config xmlns="http://openbox.org/3.4/rc">
  <theme><animateIconify>ANIMATED</animateIconify></theme>
  <placement><policy>Smart</policy><center>no</center></placement>
  <keyboard>
    <keybind key="A-F4"><action name="Close"/></keybind>
    <keybind key="A-F10"><action name="ToggleMaximize"/></keybind>
    <keybind key="A-F11"><action name="ToggleFullscreen"/></keybind>
  </keyboard>
  <mouse/>
</openbox_config>
