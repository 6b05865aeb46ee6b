package component

// Sensor is a component that tells its entity's rules and script when something enters or leaves it, as a Trigger does.
type Sensor interface{ RaisesEnter() }
