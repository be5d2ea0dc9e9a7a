package main

var sumRows []row
