"""The compiled core of knighttour. Private: any of it may change in any release.

A square is the integer `row * cols + col`. A path is a bytes object of native int32 squares.
Steps count from 0.
"""
