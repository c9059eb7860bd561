export var Speed;
(function (Speed) {
    Speed[Speed["Slow"] = 1] = "Slow";
    Speed[Speed["Fast"] = 2] = "Fast";
})(Speed || (Speed = {}));
