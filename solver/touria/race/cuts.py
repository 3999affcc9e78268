"""Clauses from the small pattern database, for the CP-SAT model. They rule out no winning line."""

from collections.abc import Callable, Iterator
from functools import cache
from itertools import product

import numpy as np
from ortools.sat.python.cp_model import CpModel, IntVar, LinearExpr

from kibitz.games.touria.race import Race
from kibitz.models.race.choice import total
from kibitz.models.race.holdings import held
from kibitz.models.race.model import RaceModel
from kibitz.solver.core.jit import Array
from kibitz.solver.touria.race.pattern_database import small_database, large_database
from kibitz.solver.touria.race.retrograde import BETWEEN_TURNS, WINNABLE
import os
MODE=os.environ.get("MODE","")

def add_cuts(model: RaceModel, race: Race, large=False, turns=(1,2,3)) -> int:
    cp=model.cp; seq=model._sequence; n=0
    database = (large_database if large else small_database)(race); L=database.levels
    for left in turns:
        done=model.turns-left
        if done<1: continue
        layer=database.up_to(left)[left,BETWEEN_TURNS:].max(axis=0).astype(int)
        hand=seq.hands[done]; faces=seq.faces[done]; mines=seq.stocks[done]
        def amount(good):
            return hand[good]+total(dict(i.most_gained).get(good,0)*hand[held(i.name)] for i in race.edition.items if held(i.name) in hand)
        def on(c): return total(g.count(c)*l for m in mines.values() for g,l in m.literals.items())+race.future.draws.count(c)
        blacks=hand["black"]-total(dict(i.pay).get("black",0)*hand[held(i.name)] for i in race.edition.items if held(i.name) in hand)
        gems=total(amount(c) for c in "red green blue yellow purple".split())
        gold=amount("gold")+(total(i.steps*hand[held(i.name)] for i in race.edition.items if held(i.name) in hand) if large else 0)
        exprs=[amount("swords"),amount("purple")+on("purple"),gems,-blacks,amount("hearts"),gold]
        need=np.where(layer<WINNABLE,999,np.maximum(race.goal-layer,0)).reshape(*L,256)[:,:,-1,:,::-1,::-1]
        offs=[0,0,0,1-L.blacks,race.goal-L.need+1,0]
        @cache
        def above(axis,v):
            b=cp.new_bool_var(""); cp.add(exprs[axis]>v+offs[axis]).only_enforce_if(b); cp.add(exprs[axis]<=v+offs[axis]).only_enforce_if(~b); return b
        need=need.reshape(*need.shape[:5],4,4,4,4)
        # all towers
        def emit(table,base,prefix):
            nonlocal n
            keep=table>base
            for ax in range(5):
                nxt=np.roll(table,-1,ax); idx=[slice(None)]*table.ndim; idx[ax]=-1; nxt[tuple(idx)]=-1
                keep&=table>nxt
            for at in np.argwhere(keep).tolist():
                lits=prefix(at[5:])
                if lits is None: continue
                lits=lits+[above(ax,v) for ax,v in enumerate(at[:5]) if v<table.shape[ax]-1]
                g=int(table[tuple(at)])
                if g<999: lits.append(above(5,g-1))
                cp.add_bool_or(lits); n+=1
        anyt=need.min(axis=(5,6,7,8))
        emit(anyt,0,lambda _:[])
        F=list(faces.values())
        @cache
        def pre(t):
            if any(f not in c.literals for f,c in zip(t[::-1],F)): return None
            return [~c.literals[f] for f,c in zip(t[::-1],F)]
        emit(need,anyt[...,None,None,None,None],lambda t:pre(tuple(t)))
    return n
