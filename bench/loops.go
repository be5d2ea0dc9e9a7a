package main

var loopRows []row
