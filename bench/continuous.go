package main

var continuousRows []row
