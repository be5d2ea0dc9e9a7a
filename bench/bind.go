package main

var bindRows []row
