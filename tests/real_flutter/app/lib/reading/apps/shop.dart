// A grid of products under a large title, and a cart with steppers.
import 'package:flutter/material.dart';

import '../../harness.dart';

const _prices = {
  'Desk lamp': 24,
  'Oak shelf': 89,
  'Wool rug': 140,
  'Tea pot': 18,
  'Armchair': 310,
  'Mirror': 55,
  'Vase': 12,
  'Stool': 40,
};

Widget shop({int tab = 0}) {
  final cart = {'Tea pot': 1, 'Vase': 2}, liked = <String>{};
  return app((context, set) {
    void change(String name, int by) {
      note('$name $by');
      set(() => cart.update(name, (count) => count + by, ifAbsent: () => by));
    }

    Widget product(String name) => Card(
      child: Column(
        crossAxisAlignment: CrossAxisAlignment.start,
        children: [
          Expanded(
            child: Stack(
              children: [
                const Placeholder(),
                if (_prices[name]! > 100)
                  const Positioned(left: 4, top: 4, child: Text('SALE', style: TextStyle(fontSize: 10))),
                Positioned(
                  right: 0,
                  child: IconButton(
                    icon: Icon(liked.contains(name) ? Icons.favorite : Icons.favorite_border),
                    onPressed: () => set(() => note('like $name ${liked.add(name)}')),
                  ),
                ),
              ],
            ),
          ),
          Text(name, style: Theme.of(context).textTheme.titleMedium),
          Text('\$${_prices[name]}'),
          FilledButton.tonal(onPressed: () => change(name, 1), child: const Text('Add to cart')),
        ],
      ),
    );
    Widget line(String name) => Padding(
      padding: const EdgeInsets.all(8),
      child: Row(
        children: [
          Expanded(
            child: Column(
              crossAxisAlignment: CrossAxisAlignment.start,
              children: [Text(name), Text('\$${_prices[name]} each')],
            ),
          ),
          IconButton(icon: const Icon(Icons.remove_circle_outline), onPressed: () => change(name, -1)),
          Text('${cart[name]}'),
          IconButton(icon: const Icon(Icons.add_circle_outline), onPressed: () => change(name, 1)),
          IconButton(
            icon: const Icon(Icons.delete_outline),
            onPressed: () => set(() => note('dropped $name ${cart.remove(name)}')),
          ),
        ],
      ),
    );
    final total = cart.entries.fold(0, (sum, each) => sum + each.value * _prices[each.key]!);
    return Scaffold(
      bottomNavigationBar: NavigationBar(
        selectedIndex: tab,
        onDestinationSelected: (to) => set(() => tab = to),
        destinations: [
          const NavigationDestination(icon: Icon(Icons.store), label: 'Browse'),
          NavigationDestination(
            icon: Badge.count(count: cart.length, child: const Icon(Icons.shopping_bag)),
            label: 'Bag',
          ),
        ],
      ),
      body: CustomScrollView(
        slivers: [
          SliverAppBar.large(
            title: Text(tab == 0 ? 'Furniture' : 'Your bag'),
            actions: [
              IconButton(icon: const Icon(Icons.search), onPressed: () => note('search')),
              IconButton(
                icon: Badge.count(count: 3, child: const Icon(Icons.notifications_none)),
                onPressed: () => note('bell'),
              ),
              IconButton(icon: const Icon(Icons.more_vert), onPressed: () => note('more')),
            ],
          ),
          if (tab == 0)
            SliverGrid.count(crossAxisCount: 2, childAspectRatio: 0.8, children: _prices.keys.map(product).toList())
          else
            SliverToBoxAdapter(
              child: Column(
                children: [
                  ...cart.keys.map(line),
                  const Divider(),
                  Row(
                    mainAxisAlignment: MainAxisAlignment.spaceBetween,
                    children: [const Text('Total'), Text('\$$total')],
                  ),
                  button('Check out'),
                ],
              ),
            ),
        ],
      ),
    );
  });
}
